"""A player that is named by its file runs in a process of its own, as plain Python in its folder.

`parent.py` starts such a process and sends it work, and `child.py` does that work. Long work, such
as a chunk of a simulation, is sent whole. At a shared table, a `StandIn` sends each call.
"""
