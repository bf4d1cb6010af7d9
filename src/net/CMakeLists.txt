gambol_part(net USES model)
