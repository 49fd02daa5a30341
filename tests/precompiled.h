// As cmake/precompiled.h, for the tests.
#include <gmock/gmock.h>
#include <fstream>

#include "cmake/precompiled.h"
