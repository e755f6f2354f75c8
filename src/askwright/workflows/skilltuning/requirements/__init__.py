"""From a complaint to its concerns, each matched to patterns and strategies."""
