gambol_adopt(meshoptimizer)
