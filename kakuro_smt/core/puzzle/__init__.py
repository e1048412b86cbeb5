"""Kakuro and KenKen, their verifier, and the one kind of Problem that both reduce to."""
