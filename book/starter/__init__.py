"""What `threefronts lab` gives a GM besides the book: an edition to start from, and an extension."""
