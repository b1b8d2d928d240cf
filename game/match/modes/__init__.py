"""The ways to play. Each is an object that meets `Mode`, and one board screen shows them all."""
