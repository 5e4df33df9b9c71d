"""From one person's file, folder or zip to the player in it."""
