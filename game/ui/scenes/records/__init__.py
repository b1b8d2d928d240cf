"""What has been played, and how it went."""
