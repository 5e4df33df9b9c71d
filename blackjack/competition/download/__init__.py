"""From a class's download to an entry for each student. Start at entry_list.py."""
