gambol_test(animation LIBRARIES test_support assimp::assimp gambol_external::json)
