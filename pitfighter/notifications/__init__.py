"""Who is told what, and the channels that tell them."""
