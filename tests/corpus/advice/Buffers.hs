-- Holds a large table, beside buffers that live just long enough to reach the old generation.
import Data.List (foldl')
import qualified Data.ByteString as Bytes
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = do
  let table = IntMap.fromDistinctAscList [(i, hash i) | i <- [0 .. 800000]]
      put recent i = IntMap.insert (i `mod` 200) (Bytes.replicate 100000 (fromIntegral i)) recent
  print (IntMap.size table)
  print (IntMap.size (foldl' put IntMap.empty [1 .. 20000]) + table IntMap.! 1)
