cmake_minimum_required(VERSION 3.18)
project(kouyi LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB kernel_sources CONFIGURE_DEPENDS smt/search/kernel/*.cpp)
# NOMINSIZE: nanobind would otherwise optimise for size.
nanobind_add_module(_kernel NOMINSIZE LTO ${kernel_sources})
install(TARGETS _kernel LIBRARY DESTINATION smt/search)
