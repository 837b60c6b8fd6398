"""The course: exercises, progress through them, and the sheet of rulings."""
