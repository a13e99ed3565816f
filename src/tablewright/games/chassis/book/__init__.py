"""The book's fixed things: base rolls, modifiers, benefits and optional rules."""
