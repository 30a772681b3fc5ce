"""Training an adapter on sense-tagged usages."""
