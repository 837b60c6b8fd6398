"""The prep desk: build an encounter, know how it will go, take it to the table."""
