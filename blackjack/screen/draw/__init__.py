"""A table in, cells out. Nothing here touches a terminal."""
