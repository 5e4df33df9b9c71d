"""The hint, the coach, the review, the drills and the test. `cli/` attaches them to the table."""
