"""Values from definitions, in exact, ball or floating-point arithmetic."""
