"""What any game is made of: records, commands, events, audiences and offers."""
