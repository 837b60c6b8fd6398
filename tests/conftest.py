import os

# The commands follow the system's locale, and this outranks the other variables that give it.
os.environ["LANGUAGE"] = "en"
