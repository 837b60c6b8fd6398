import os

# The commands follow the system's locale, and this outranks the other variables that give it.
os.environ["LANGUAGE"] = "en"


def pytest_collection_modifyitems(items):
    """The long tests go first, so that the short ones fill in and the workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "browser")
