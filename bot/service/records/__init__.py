"""What a campaign has to show for itself, and taking it away or deleting it."""
