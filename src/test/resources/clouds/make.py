"""Makes the LAZ files beside it, with an encoder other than the service's decoder. It needs laspy and lazrs."""

from pathlib import Path

import laspy
import numpy as np

for record_format in (3, 7):
    for count in (500, 51_000):
        header = laspy.LasHeader(point_format=record_format)
        header.scales = np.array([0.001] * 3)
        header.offsets = np.array([500_000.0, 6_200_000.0, 100.0])
        cloud = laspy.LasData(header)
        index = np.arange(count)
        cloud.X, cloud.Y, cloud.Z = index % 250 * 100, index // 250 * 100, index // 1000
        cloud.red = np.where(index < 250, 65535, 0)
        cloud.blue = np.where(index < 250, 0, 65535)
        cloud.classification = np.where(index < 100, 2, 9)
        cloud.write(Path(__file__).parent / f"format-{record_format}-{count}.laz")
