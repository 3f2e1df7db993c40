"""What the tactics for series, integrals and limits share."""
