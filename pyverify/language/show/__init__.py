"""What the printers share: precedence, signs and the notation of a paper."""
