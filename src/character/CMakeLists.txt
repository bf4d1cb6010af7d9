gambol_part(character USES moves)
