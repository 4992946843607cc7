-- Holds a large table, and is asked something now and then.
import Control.Concurrent
import Control.Monad
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = do
  let table = IntMap.fromDistinctAscList [(i, hash i) | i <- [0 .. 1500000]]
  forM_ [1 .. 20] $ \i -> print (table IntMap.! i) >> threadDelay 200000
