gambol_part(math)
