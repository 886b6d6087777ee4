"""The survey: prinax against its peers on jobs drawn at random."""
