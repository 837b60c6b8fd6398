"""What runs inside Pyodide: the part that a kernel plays in Jupyter."""
