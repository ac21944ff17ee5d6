# An environment as people have them, with many native libraries.
environment science python=3.12 pip numpy pandas scipy scikit-learn matplotlib-base django pytest
