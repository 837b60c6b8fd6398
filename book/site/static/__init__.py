"""The book as plain files, whose widgets run in the visitor's browser on Pyodide."""
