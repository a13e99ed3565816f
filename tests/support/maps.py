"""A map on a card, for tests that play every command."""

MILL = """---
map:
  picture: cellar.png
  zones:
    Yard: {shape: "0,0 40,100", links: [Mill]}
    Mill: {shape: "40,0 100,50", links: [Vault], hindrances: 1}
    Vault: {shape: "40,50 100,100", hidden: true}
---
"""
# By command, and then by field.
SAMPLES = {
    "lay-map": {"card": ["Mill"]},
    "draw-map": {
        "plan": ["zones: [Yard, Mill, {Vault: {hidden: true}}]", "zones: {Yard: {links: }, Roof: }"]
    },
}


def stock_map(table):
    table.binder.add(table.seat_as(), "Mill", MILL)
