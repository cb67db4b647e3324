# R8 applies these to any app that has this jar.

# Android has no Vector API, and never loads the kernels that use it.
-dontwarn jdk.incubator.vector.**
-dontwarn java.lang.Module
-dontwarn java.lang.ModuleLayer
