"""Reading and writing encounters, saved fights and exports."""
