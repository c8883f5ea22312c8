"""The referee's rules: blows, throws, falls and feats, each as numbers to show and as dice to roll."""
