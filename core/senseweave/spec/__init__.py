"""The YAML spec: parsing, validation and expansion into systems."""
