gambol_part(input USES route)
