"""Re-Fused: pictures collected card by card."""
