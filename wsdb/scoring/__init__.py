"""The workflow that turns methods and word pairs into scores."""
