gambol_part(net USES moves)
