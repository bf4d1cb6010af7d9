gambol_adopt(draco)
