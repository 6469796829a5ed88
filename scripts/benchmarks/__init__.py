"""The groups of scripts/benchmark."""
