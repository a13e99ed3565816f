"""What ends by itself after a command, once its cause has gone."""
