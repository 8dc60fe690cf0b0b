"""Other measures of a class's richness: entropy, Rademacher complexity, covers, and more dimensions."""
