"""Running a Document's code in workers, and recording what it computes."""
