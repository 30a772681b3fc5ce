"""Pretrained encoders and their adapters. Importing this package does not import torch."""
