"""The exact odds of one throw of the dice. Every method returns a `Job`: an estimate, and the work to run.

`first_throw` picks the method: `shapes` when only the total matters; `named_faces`, `sweep`, `exploding`,
`terms` or `general` when a rule reads single dice.
"""
