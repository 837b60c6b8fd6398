"""The served site: Voila, sending pages rendered ahead of time and lending each visitor a kernel."""
