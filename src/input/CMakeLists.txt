gambol_part(input USES model)
