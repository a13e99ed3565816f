"""What a table holds: sheets, pools, labels, reserves, competitions, rolls and the clock."""
