-- Each of many batches is collected, sorted and dropped.
import Control.Monad
import Data.List (sort)
import Work

main :: IO ()
main = forM_ [1 .. 16] $ \b ->
  print (sum (take 9 (reverse (sort [work 4 i * hash i | i <- [b * 60000 .. b * 60000 + 50000]]))))
