"""What every route needs: credentials, limits, refusals and templates."""
