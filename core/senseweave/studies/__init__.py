"""What is worked out from senses and data, as plain results that know nothing of pages."""
