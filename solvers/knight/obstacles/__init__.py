"""Short proofs that no tour is left, and their wording."""
