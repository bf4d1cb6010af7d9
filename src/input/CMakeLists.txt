gambol_part(input USES character)
