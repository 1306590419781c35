"""What every game shares: dice, commands, questions, scenes and the Game contract."""
